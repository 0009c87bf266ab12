<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <welcome-file-list>
    <welcome-file>index.bt</welcome-file>
    <welcome-file>index.html</welcome-file>
  </welcome-file-list>
</web-app>
