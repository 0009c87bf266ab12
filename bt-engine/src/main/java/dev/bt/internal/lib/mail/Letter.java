package dev.bt.internal.lib.mail;

import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Nil;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a message says, checked and independent of how it is delivered. */
record Letter(
        @Nullable Mailbox from,
        List<Mailbox> to,
        List<Mailbox> cc,
        List<Mailbox> bcc,
        List<Mailbox> replyTo,
        String subject,
        @Nullable String text,
        @Nullable String html,
        List<Attachment> attachments) {
    static final String KIND = "mail";

    static final String OPTION_NAMES = "to subject text html from cc bcc reply_to attachments";
    private static final OptionKeys OPTIONS = OptionKeys.of(OPTION_NAMES);

    /** A line of a message holds 998 characters, and a long word cannot be folded. */
    private static final int LONGEST_HEADER = 900;

    private static final Pattern BREAK_OR_CONTROL = Pattern.compile("\\R|[\\p{Cc}&&[^\\t]]");

    static Letter read(BtObject options, Run run) {
        OPTIONS.check(options, "mail()");
        Letter letter = new Letter(
                sender(options.getOrEmpty("from"), run),
                Mailbox.list("to", options.getOrEmpty("to")),
                Mailbox.list("cc", options.getOrEmpty("cc")),
                Mailbox.list("bcc", options.getOrEmpty("bcc")),
                Mailbox.list("reply_to", options.getOrEmpty("reply_to")),
                header("subject", options.textOr("subject", "")),
                body(options.getOrEmpty("text")),
                body(options.getOrEmpty("html")),
                items(options.getOrEmpty("attachments")).stream()
                        .map(item -> Attachment.of(item, run))
                        .toList());
        if (letter.recipients().isEmpty()) {
            throw refusal("a message needs an address in 'to', 'cc' or 'bcc'");
        }
        return letter;
    }

    private static @Nullable Mailbox sender(Object given, Run run) {
        if (!(given instanceof Nil)) {
            return Mailbox.of("from", given);
        }
        String usual = run.settings().text(MailModule.MAIL_FROM);
        return usual == null ? null : Mailbox.of(MailModule.MAIL_FROM.key(), usual);
    }

    private static @Nullable String body(Object given) {
        return given instanceof Nil ? null : Values.text(given);
    }

    /** An option that takes nothing, one value or an array. A blank one, as a form sends it, is nothing. */
    static List<Object> items(Object given) {
        Object[] all = given instanceof BtArray array ? array.toArray() : new Object[] {given};
        return Stream.of(all)
                .filter(item -> !(item instanceof Nil)
                        && !(Values.isString(item) && item.toString().isEmpty()))
                .toList();
    }

    /** Gives the text back if it may stand in a header. */
    static String header(String field, String text) {
        if (text.length() > LONGEST_HEADER) {
            throw refusal("'" + field + "' is longer than " + LONGEST_HEADER + " characters");
        } else if (BREAK_OR_CONTROL.matcher(text).find()) {
            throw refusal("'" + field + "' holds a line break or other control character");
        }
        return text;
    }

    static Thrown refusal(String message) {
        return Thrown.outside(KIND, message, null);
    }

    List<Mailbox> recipients() {
        return Stream.of(to, cc, bcc).flatMap(List::stream).toList();
    }

    /** As {@link Outbox#add} describes it. */
    BtObject toObject() {
        return new BtObject()
                .put("from", from == null ? Nil.EMPTY : from.text())
                .put("to", texts(to))
                .put("cc", texts(cc))
                .put("bcc", texts(bcc))
                .put("reply_to", texts(replyTo))
                .put("subject", subject)
                .put("text", text == null ? Nil.EMPTY : text)
                .put("html", html == null ? Nil.EMPTY : html)
                .put(
                        "attachments",
                        BtArray.copyOf(
                                attachments.stream().map(Attachment::toObject).toList()));
    }

    private static BtArray texts(List<Mailbox> mailboxes) {
        return BtArray.copyOf(mailboxes.stream().map(Mailbox::text).toList());
    }
}
