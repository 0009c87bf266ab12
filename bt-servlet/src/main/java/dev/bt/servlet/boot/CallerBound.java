package dev.bt.servlet.boot;

/** Context that the container's thread closes as soon as our servlet returns. */
interface CallerBound {
    boolean isOpenOnThisThread();
}
