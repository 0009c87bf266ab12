<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>BT sample site</display-name>

  <!-- A site of its own: besides its pages it publishes web assets, and nothing else. -->
  <context-param>
    <param-name>BT_WEB_SITE</param-name>
    <param-value>on</param-value>
  </context-param>

  <welcome-file-list>
    <welcome-file>index.bt</welcome-file>
  </welcome-file-list>
</web-app>
