package dev.bt.servlet.internal.exchange;

import org.jspecify.annotations.Nullable;

/**
 * The states of an {@link AsyncExchange}, and every move between them. Worker, timer and container race to make their
 * moves, and one that {@link #after} refuses has lost.
 *
 * <p>A new kind of response is a move out of {@link #ANSWERED}, with a {@link AsyncExchange.Phase} that owns it.
 */
enum ExchangeState {
    /** Nothing is under way: the body has yet to be read, or has just been. */
    OPEN,
    /** A {@link BodyReader} takes in the body. */
    RECEIVING,
    /** The job waits or runs. */
    RUNNING,
    /** The answer has been chosen. A small one goes straight into the container's buffer. */
    ANSWERED,
    /** A {@link Sender} writes the answer as the client takes it. */
    SENDING,
    /** The container may have given the request and response to another visitor. */
    OVER;

    enum Move {
        RECEIVE,
        STOP_RECEIVING,
        RUN,
        ANSWER,
        SEND,
        /** Takes back an answer of which the client has seen nothing, for that of the container's timeout. */
        REPLACE_ANSWER,
        END
    }

    /** Null if the move cannot be made from here. */
    @Nullable
    ExchangeState after(Move move) {
        return switch (move) {
            case RECEIVE -> this == OPEN ? RECEIVING : null;
            case STOP_RECEIVING -> this == RECEIVING ? OPEN : null;
            case RUN -> this == OPEN ? RUNNING : null;
            case ANSWER -> this == OPEN || this == RECEIVING || this == RUNNING ? ANSWERED : null;
            case SEND -> this == ANSWERED ? SENDING : null;
            case REPLACE_ANSWER -> this == SENDING ? ANSWERED : null;
            case END -> this == OVER ? null : OVER;
        };
    }
}
