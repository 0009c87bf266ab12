<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bt</groupId>
    <artifactId>bt-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>bt-test-support</artifactId>
  <name>BT test support</name>
  <description>The conformance cases, a MySQL server and fixture helpers, shared by the tests of the other modules.</description>

  <properties>
    <module.name>dev.bt.testing</module.name>
  </properties>
</project>
