/** Sending mail. Only {@code MimeWriter} and {@code SmtpDelivery} touch Jakarta Mail, which so loads with the first message. */
@NullMarked
package dev.bt.internal.lib.mail;

import org.jspecify.annotations.NullMarked;
