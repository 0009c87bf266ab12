package dev.bt.cli.war;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.cli.server.FolderWebapp;
import dev.bt.servlet.internal.settings.WebSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The {@code web.xml} of a packed site. */
final class SiteDescriptor {
    static final String PATH = "WEB-INF/web.xml";

    private static final String EMPTY = "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'/>";

    private final Document document;

    private SiteDescriptor(Document document) {
        this.document = document;
    }

    /** The site's own descriptor, or else a plain one, with what makes the webapp a site of its own. The settings replace its own values. */
    static byte[] complete(@Nullable Path own, Map<String, String> settings) throws IOException {
        try (InputStream xml =
                own != null ? Files.newInputStream(own) : new ByteArrayInputStream(EMPTY.getBytes(UTF_8))) {
            Document document = parser().parse(xml);
            SiteDescriptor descriptor = new SiteDescriptor(document);
            descriptor.addWhatIsMissing();
            settings.forEach(descriptor::set);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            TransformerFactory.newInstance()
                    .newTransformer()
                    .transform(new DOMSource(document), new StreamResult(bytes));
            return bytes.toByteArray();
        } catch (SAXException | ParserConfigurationException | TransformerException e) {
            throw new IOException(PATH + " is not valid: " + e.getMessage(), e);
        }
    }

    private static DocumentBuilder parser() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setNamespaceAware(true);
        // A document type would have the parser fetch other files.
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        DocumentBuilder parser = factory.newDocumentBuilder();
        // The default one prints each error besides throwing it.
        parser.setErrorHandler(new DefaultHandler());
        return parser;
    }

    private void addWhatIsMissing() {
        Element webapp = document.getDocumentElement();
        addUnlessSet(WebSettings.WEB_SITE.key(), "on");
        Node list = named("welcome-file-list").item(0);
        for (String name : FolderWebapp.WELCOME_FILES) {
            if (!has("welcome-file", name)) {
                list = list != null ? list : add(webapp, "welcome-file-list");
                add(list, "welcome-file").setTextContent(name);
            }
        }
    }

    private void set(String name, String value) {
        NodeList names = named("param-name");
        for (int i = 0; i < names.getLength(); i++) {
            if (names.item(i).getTextContent().strip().equals(name)) {
                Element parameter = (Element) names.item(i).getParentNode();
                Node old = parameter.getElementsByTagNameNS("*", "param-value").item(0);
                (old != null ? old : add(parameter, "param-value")).setTextContent(value);
            }
        }
        addUnlessSet(name, value);
    }

    private void addUnlessSet(String name, String value) {
        if (!has("param-name", name)) {
            Element parameter = add(document.getDocumentElement(), "context-param");
            add(parameter, "param-name").setTextContent(name);
            add(parameter, "param-value").setTextContent(value);
        }
    }

    private boolean has(String element, String text) {
        NodeList nodes = named(element);
        for (int i = 0; i < nodes.getLength(); i++) {
            if (nodes.item(i).getTextContent().strip().equals(text)) {
                return true;
            }
        }
        return false;
    }

    private NodeList named(String element) {
        return document.getElementsByTagNameNS("*", element);
    }

    private Element add(Node parent, String name) {
        Element child = document.createElementNS(parent.getNamespaceURI(), name);
        parent.appendChild(child);
        return child;
    }
}
