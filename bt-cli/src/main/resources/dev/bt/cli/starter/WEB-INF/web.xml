<?xml version="1.0" encoding="UTF-8"?>
<!--
  The site's settings. Those that differ between machines or hold a password belong to the server, not here.

  Under bt serve, the database is .data/site.db. In a servlet container, set BT_DATA_DIR to a folder
  for it, or BT_DB_URL to a database server.
-->
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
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
</web-app>
