package dev.bt.servlet.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.servlet.internal.WebModule;
import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.Settings;
import dev.bt.spi.text.Percent;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class FormParsingTest {
    private static final Settings SETTINGS = WebModule.ENGINE.settings(Map.of(), Map.of());
    private static final String TYPE = "multipart/form-data; boundary=\"=_cut\"";

    private Path folder;
    private Buffers buffers;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("bt-forms");
        buffers = new Buffers(1 << 20, folder);
    }

    /** The deletion fails if an upload was left behind. */
    @AfterProperty
    void checkThatNothingIsLeft() throws IOException {
        Files.delete(folder);
        assertThat(buffers.usedBytes()).isZero();
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.of("a", " ", "+", "%", "%41", "&", "=", "\r\n", "\n", "\r\n--", "\r\n--=_cu", "é", "你", "😀")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts))
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    private static byte[] multipart(List<String> texts) {
        StringBuilder body = new StringBuilder();
        for (String text : texts) {
            for (String file : List.of("", "; filename=\"简历 1.txt\"")) {
                body.append("--=_cut\r\nContent-Disposition: form-data; name=\"名\"")
                        .append(file);
                body.append("\r\n\r\n").append(text).append("\r\n");
            }
        }
        return body.append("--=_cut--").toString().getBytes(UTF_8);
    }

    private Form parse(byte[] body, int length) throws IOException {
        Form form = new Form(buffers, SETTINGS);
        try (Spool spool = new Spool(buffers, SETTINGS, length)) {
            spool.append(body, length);
            Multipart.parse(spool, TYPE, form);
            return form;
        } catch (Refusal refusal) {
            form.close();
            throw refusal;
        }
    }

    @Property(seed = "1", tries = 300)
    void aUrlEncodedFormSurvivesTheRoundTrip(@ForAll("texts") List<String> texts) {
        StringJoiner body = new StringJoiner("&");
        texts.forEach(text -> body.add(URLEncoder.encode(text, UTF_8) + "=" + URLEncoder.encode(text, UTF_8)));
        Form form = new Form(buffers, SETTINGS);
        Percent.decodeForm(body.toString(), form::addField);
        assertThat(form.fields()).isEqualTo(texts.stream().collect(Collectors.groupingBy(text -> text)));
    }

    @Property(seed = "2", tries = 100)
    void aMultipartFormSurvivesTheRoundTrip(@ForAll("texts") List<String> texts) throws IOException {
        byte[] body = multipart(texts);
        try (Form form = parse(body, body.length)) {
            assertThat(form.fields()).isEqualTo(Map.of("名", texts));
            assertThat(form.uploads())
                    .extracting(upload -> Files.readString(upload.path()))
                    .isEqualTo(texts);
            assertThat(form.uploads()).extracting(Upload::filename).containsOnly("简历 1.txt");
        }
    }

    @Property(seed = "3", tries = 200)
    void aTruncatedFormIsAlwaysRefused(@ForAll("texts") List<String> texts, @ForAll @IntRange(max = 2000) int cut) {
        byte[] body = multipart(texts);
        assertThatThrownBy(() -> parse(body, cut % body.length).close())
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.status()).isEqualTo(400));
    }

    @Property(seed = "4", tries = 400)
    void aDamagedFormIsParsedOrRefused(
            @ForAll("texts") List<String> texts, @ForAll @IntRange(max = 2000) int at, @ForAll byte damage)
            throws IOException {
        byte[] body = multipart(texts);
        body[at % body.length] = damage;
        try (Form form = parse(body, body.length)) {
            assertThat(form.uploads())
                    .allMatch(upload -> upload.path().getParent().equals(folder));
        } catch (Refusal refusal) {
            assertThat(refusal.status()).isEqualTo(400);
        }
    }
}
