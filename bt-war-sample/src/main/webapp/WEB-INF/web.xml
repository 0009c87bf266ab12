<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>BT sample site</display-name>

  <!-- A site of its own: besides its pages it publishes web assets, and nothing else. -->
  <context-param>
    <param-name>BT_WEB_SITE</param-name>
    <param-value>on</param-value>
  </context-param>
  <context-param>
    <param-name>BT_WEB_ENTRY</param-name>
    <param-value>_app.bt</param-value>
  </context-param>
  <context-param>
    <param-name>BT_WEB_STARTUP</param-name>
    <param-value>_startup.bt</param-value>
  </context-param>
  <context-param>
    <param-name>BT_WEB_ERROR_PAGE</param-name>
    <param-value>_error.bt</param-value>
  </context-param>

  <!-- Without BT_DATA_DIR or BT_DB_URL, this puts the database inside the webapp, where a redeploy erases it.
       Delete it from a real site, which then refuses to start until its data has a safe place. -->
  <context-param>
    <param-name>BT_DATA_IN_PROJECT</param-name>
    <param-value>on</param-value>
  </context-param>
</web-app>
