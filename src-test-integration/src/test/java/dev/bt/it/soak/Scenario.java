package dev.bt.it.soak;

/** One way of wearing the product out. */
interface Scenario {
    void run(Trial trial) throws Exception;
}
