<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-fragment_6_0.xsd"
    version="6.0" metadata-complete="true">
  <!-- The name lets a webapp with an absolute ordering keep this jar's initializer. -->
  <name>bt</name>
  <!-- A webapp is distributable only if all of its fragments are. -->
  <distributable/>
</web-fragment>
