package dev.bt.internal.lib.mail;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Outbox;
import dev.bt.spi.value.LibraryValue;

/** The value of {@code mail()}: a checked message. */
public final class Mail extends LibraryValue {
    private final Letter letter;

    private Mail(Letter letter) {
        this.letter = letter;
    }

    @Builtin(
            name = "mail",
            added = true,
            doc = """
            A message from `{to, subject, text, html, from, cc, bcc, reply_to, attachments}`. A bad address or a line \
            break in a header throws `{kind: 'mail', message, code}`.""",
            example = "mail({to: 'ada@example.com', subject: 'Hello', text: 'It works.'}).send()")
    public static Mail of(Run run, @Takes(keys = Letter.OPTION_NAMES) BtObject options) {
        return new Mail(Letter.read(options, run));
    }

    @Builtin(name = "send", permission = Permission.NET, inRequest = InRequest.LIMITED, doc = """
            Hands the message to the server of `BT_MAIL_URL` and gives `true`. A failure throws, with the server's \
            reply code as `code` if there is one.""")
    public boolean send(Run run) {
        String url = run.settings().text(MailModule.MAIL_URL);
        Outbox outbox = run.platform().startedService(Outbox.class);
        if (outbox != null && (url == null || outbox.overridesServer())) {
            outbox.add(letter.toObject());
            return true;
        } else if (url == null) {
            throw Letter.refusal("there is no mail server; set BT_MAIL_URL, as in smtp://user:password@host:587");
        }
        MailServer server = MailServer.parse(url);
        return new Call(run, Letter.KIND, run.settings().number(MailModule.MAIL_TIMEOUT_MS)).perform(call -> {
            SmtpDelivery.send(letter, server, call);
            return true;
        });
    }

    @Override
    public String typeName() {
        return "Mail";
    }

    @Override
    public String text() {
        return "mail";
    }
}
