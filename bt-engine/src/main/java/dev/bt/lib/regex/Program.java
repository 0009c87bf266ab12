package dev.bt.lib.regex;

/** A pattern that is compiled for the texts of one alphabet. Threads may share it. */
interface Program {
    Matches in(String text, byte[] utf8, Searches searches);
}
