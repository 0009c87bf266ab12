package dev.bt.internal.lib.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.activation.DataHandler;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import jakarta.mail.internet.ParameterList;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Turns a letter into a MIME message. Every part writes itself: Jakarta Mail would otherwise look for its handlers in
 * {@code META-INF/mailcap} files, and find those of a host's own copy.
 */
final class MimeWriter {
    private static final String CHARSET = "UTF-8";

    /** An encoded word holds 75 characters. */
    private static final Pattern WORD = Pattern.compile("(?s).{1,10}");

    private MimeWriter() {}

    static MimeMessage message(Letter letter, Mailbox from, Session session) throws MessagingException, IOException {
        MimeMessage message = new MimeMessage(session) {
            @Override
            protected void updateMessageID() throws MessagingException {
                // The usual id shows this machine's name, and looks it up with no timeout.
                setHeader("Message-ID", "<" + UUID.randomUUID() + "@" + from.domain() + ">");
            }
        };
        message.setFrom(addresses(List.of(from))[0]);
        message.setRecipients(RecipientType.TO, addresses(letter.to()));
        message.setRecipients(RecipientType.CC, addresses(letter.cc()));
        message.setReplyTo(addresses(letter.replyTo()));
        message.setSubject(literal(letter.subject()), CHARSET);
        if (letter.attachments().isEmpty()) {
            setBody(message, letter);
        } else {
            MimeMultipart mixed = new MimeMultipart("mixed");
            setBody(newPart(mixed), letter);
            for (Attachment attachment : letter.attachments()) {
                attach(newPart(mixed), attachment);
            }
            setParts(message, mixed);
        }
        message.saveChanges();
        return message;
    }

    static InternetAddress[] addresses(List<Mailbox> mailboxes) throws IOException {
        InternetAddress[] addresses = new InternetAddress[mailboxes.size()];
        for (int i = 0; i < addresses.length; i++) {
            Mailbox mailbox = mailboxes.get(i);
            addresses[i] = new InternetAddress(
                    mailbox.address(), mailbox.name().isEmpty() ? null : literal(mailbox.name()), CHARSET);
        }
        return addresses;
    }

    /** Jakarta Mail leaves ASCII as it is, even where a reader would decode it into other text. */
    private static String literal(String text) {
        if (!text.contains("=?")) {
            return text;
        }
        StringJoiner words = new StringJoiner(" ");
        WORD.matcher(text)
                .results()
                .forEach(word -> words.add("=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8)) + "?="));
        return words.toString();
    }

    private static void setBody(MimePart part, Letter letter) throws MessagingException {
        String text = letter.text();
        String html = letter.html();
        if (html == null) {
            setText(part, text == null ? "" : text, "plain");
        } else if (text == null) {
            setText(part, html, "html");
        } else {
            MimeMultipart alternatives = new MimeMultipart("alternative");
            setText(newPart(alternatives), text, "plain");
            setText(newPart(alternatives), html, "html");
            setParts(part, alternatives);
        }
    }

    private static void setText(MimePart part, String text, String subtype) throws MessagingException {
        setBytes(part, text.getBytes(UTF_8), "text/" + subtype + "; charset=" + CHARSET, "quoted-printable");
    }

    private static void attach(MimePart part, Attachment attachment) throws MessagingException {
        setBytes(part, attachment.content().data(), attachment.type(), "base64");
        // setFileName would use the machine's charset.
        ParameterList parameters = new ParameterList();
        parameters.set("filename", attachment.name(), CHARSET);
        part.setHeader("Content-Disposition", new ContentDisposition(MimePart.ATTACHMENT, parameters).toString());
    }

    private static void setBytes(MimePart part, byte[] content, String type, String encoding)
            throws MessagingException {
        part.setDataHandler(new DataHandler(new ByteArrayDataSource(content, type)));
        part.setHeader("Content-Type", type);
        part.setHeader("Content-Transfer-Encoding", encoding);
    }

    private static MimeBodyPart newPart(MimeMultipart parts) throws MessagingException {
        MimeBodyPart part = new MimeBodyPart();
        parts.addBodyPart(part);
        return part;
    }

    private static void setParts(MimePart part, MimeMultipart parts) throws MessagingException {
        part.setDataHandler(new DataHandler(parts, parts.getContentType()) {
            @Override
            public void writeTo(OutputStream out) throws IOException {
                try {
                    parts.writeTo(out);
                } catch (MessagingException e) {
                    throw new IOException(e);
                }
            }
        });
    }
}
