package dev.bt.cli.testing;

import dev.bt.cli.support.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Writes results in the format that CI servers read, with one suite for each file. */
final class JunitXml {
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final Document document =
            DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();

    private JunitXml() throws ParserConfigurationException {}

    static void write(List<TestResult> results, Path file) throws IOException {
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Transformer writer = TransformerFactory.newInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.INDENT, "yes");
            try (OutputStream out = Files.newOutputStream(file)) {
                writer.transform(new DOMSource(new JunitXml().describe(results)), new StreamResult(out));
            }
        } catch (IOException | ParserConfigurationException | TransformerException e) {
            throw new IOException("cannot write " + file + ": " + Failures.reason(e), e);
        }
    }

    private Document describe(List<TestResult> results) {
        Element all = addGroup(document, "testsuites", "bt test", results);
        results.stream()
                .collect(Collectors.groupingBy(TestResult::file, LinkedHashMap::new, Collectors.toList()))
                .forEach((file, tests) -> {
                    Element suite = addGroup(all, "testsuite", file, tests);
                    tests.forEach(test -> addTest(suite, test));
                });
        return document;
    }

    private Element addGroup(Node parent, String tag, String name, List<TestResult> tests) {
        Element group =
                add(parent, tag, name, tests.stream().map(TestResult::time).reduce(Duration.ZERO, Duration::plus));
        group.setAttribute("tests", String.valueOf(tests.size()));
        group.setAttribute(
                "failures",
                String.valueOf(tests.stream().filter(TestResult::hasFailed).count()));
        group.setAttribute("errors", "0");
        return group;
    }

    private void addTest(Element suite, TestResult result) {
        Element test = add(suite, "testcase", result.name(), result.time());
        test.setAttribute("classname", legal(result.file()));
        if (result.failure() != null) {
            String text = legal(result.failure());
            Element failure = document.createElement("failure");
            failure.setAttribute("message", text.lines().findFirst().orElse(""));
            failure.setTextContent(text);
            test.appendChild(failure);
        }
    }

    private Element add(Node parent, String tag, String name, Duration time) {
        Element element = document.createElement(tag);
        element.setAttribute("name", legal(name));
        element.setAttribute("time", BigDecimal.valueOf(time.toMillis(), 3).toPlainString());
        parent.appendChild(element);
        return element;
    }

    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("?");
    }
}
