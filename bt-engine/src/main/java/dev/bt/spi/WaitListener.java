package dev.bt.spi;

/** Hears when a script stops computing in order to wait, and when it goes on. A pool lends the script's place meanwhile. */
public interface WaitListener {
    void waitBegan();

    /** It may hold the script up until it is its turn again. */
    void waitEnded();

    /** The script's reply to {@link Deadline#askToGiveWay}. It may hold the script up while others compute. */
    default void giveWay() {}

    /** See {@link Deadline#nameRoute}. */
    default void routeNamed(String route) {}
}
