package dev.bt.annot;

/** What happens when a web request makes a call. */
public enum InRequest {
    /** It works as anywhere else. */
    ALLOWED,
    /** It may wait, but never past the request's deadline. */
    LIMITED,
    /** It ends the script with a fault. */
    REJECTED,
    /** It works there, and is a fault anywhere else. */
    ONLY
}
