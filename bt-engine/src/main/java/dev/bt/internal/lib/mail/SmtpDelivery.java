package dev.bt.internal.lib.mail;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.lib.client.Tls;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.internal.lib.mail.MailServer.Encryption;
import dev.bt.internal.lib.url.Hosts;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.text.LogText;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** Sends one message over a connection of its own. We open the socket, so that closing it can end any wait. */
final class SmtpDelivery extends SMTPTransport {
    private static final int LONGEST_REPLY = 300;
    private static final int FIRST_FAILURE_CODE = 400;

    private final MailServer server;

    private SmtpDelivery(Session session, MailServer server) {
        super(session, null);
        this.server = server;
        setStartTLS(server.encryption == Encryption.STARTTLS_IF_OFFERED);
        setRequireStartTLS(server.encryption == Encryption.STARTTLS);
    }

    static void send(Letter letter, MailServer server, Call call) {
        Mailbox from = letter.from();
        if (from == null) {
            throw Letter.refusal("the message has no sender; give 'from', or set BT_MAIL_FROM");
        }
        boolean needsUtf8 = Stream.of(List.of(from), letter.replyTo(), letter.recipients())
                .flatMap(List::stream)
                .anyMatch(Mailbox::needsUtf8);
        Session session = newSession(needsUtf8);
        SmtpDelivery delivery = new SmtpDelivery(session, server);
        try {
            delivery.deliver(MimeWriter.message(letter, from, session), letter.recipients(), needsUtf8, call);
        } catch (IOException | MessagingException e) {
            call.check();
            throw call.failure("cannot send the mail through " + server.address() + ": " + reason(e), delivery.code(e));
        }
    }

    private static Session newSession(boolean needsUtf8) {
        Properties properties = new Properties();
        properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        properties.setProperty("mail.mime.allowutf8", String.valueOf(needsUtf8));
        // Once the message is accepted, a silent server must not turn that into a failure.
        properties.setProperty("mail.smtp.quitwait", "false");
        return Session.getInstance(properties);
    }

    @SuppressWarnings("try") // The cutoff only needs closing.
    private void deliver(MimeMessage message, List<Mailbox> recipients, boolean needsUtf8, Call call)
            throws IOException, MessagingException {
        try (Socket socket = open(call);
                Cutoff cutoff = call.cutoff(() -> cut(socket))) {
            setLocalHost(literal(socket.getLocalAddress()));
            connect(server.encryption == Encryption.FROM_THE_START ? Tls.over(socket, server.host) : socket);
            try {
                if (needsUtf8 && !supportsExtension("SMTPUTF8")) {
                    throw new MessagingException("the server takes only addresses whose part before the '@' is ASCII");
                }
                sendMessage(message, MimeWriter.addresses(recipients));
            } finally {
                quit();
            }
        }
    }

    @SuppressWarnings("try") // The cutoff only needs closing.
    private Socket open(Call call) throws IOException {
        IOException failure = new UnknownHostException(server.host);
        for (InetAddress found : Names.lookUp(server.host, call.remainingMillis(), call.run())) {
            Socket socket = new Socket();
            try (Cutoff cutoff = call.cutoff(() -> cut(socket))) {
                // STARTTLS checks the certificate against the address's name, which must not come from a reverse
                // lookup.
                socket.connect(
                        new InetSocketAddress(InetAddress.getByAddress(server.host, found.getAddress()), server.port));
                socket.setTcpNoDelay(true);
                return socket;
            } catch (IOException e) {
                cut(socket);
                call.check();
                failure = e;
            }
        }
        throw failure;
    }

    /** {@code connect(Socket)} takes no credentials. */
    @Override
    protected synchronized boolean protocolConnect(
            @Nullable String host, int port, @Nullable String user, @Nullable String password)
            throws MessagingException {
        return super.protocolConnect(server.host, server.port, server.user, server.password);
    }

    /** Our name in the greeting. Finding the machine's own name could wait for a name server. */
    private static String literal(InetAddress local) {
        return local instanceof Inet6Address
                ? "[IPv6:" + Hosts.ipv6Text(local.getAddress()) + "]"
                : "[" + local.getHostAddress() + "]";
    }

    private void quit() {
        try {
            close();
        } catch (MessagingException e) {
            ScriptRuntime.log().log(System.Logger.Level.DEBUG, "A mail connection did not end cleanly", e);
        }
    }

    private static void cut(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            ScriptRuntime.log().log(System.Logger.Level.DEBUG, "A mail connection did not close cleanly", e);
        }
    }

    private static String reason(Exception failure) {
        Throwable cause = failure;
        while (cause instanceof MessagingException && !isReply(cause) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        String text = LogText.clipped(String.valueOf(cause.getMessage()).strip(), LONGEST_REPLY);
        if (cause instanceof SMTPAddressFailedException refused) {
            return refused.getAddress().getAddress() + " was refused: " + text;
        }
        return cause instanceof SSLException ? "TLS failed: " + text : text;
    }

    private static boolean isReply(Throwable failure) {
        return failure instanceof SMTPAddressFailedException || failure instanceof SMTPSendFailedException;
    }

    private @Nullable Long code(Exception failure) {
        int code = getLastReturnCode();
        if (failure instanceof SMTPSendFailedException refused) {
            code = refused.getReturnCode();
        } else if (failure.getCause() instanceof SMTPAddressFailedException refused) {
            code = refused.getReturnCode();
        }
        return code >= FIRST_FAILURE_CODE ? (Long) (long) code : null;
    }
}
