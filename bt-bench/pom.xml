<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bt</groupId>
    <artifactId>bt-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bt-bench</artifactId>
  <name>BT benchmarks</name>
  <description>Benchmarks and their peers. Built only with -Pbench.</description>

  <properties>
    <module.name>dev.bt.bench</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bt</groupId>
      <artifactId>bt-servlet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
    </dependency>
  </dependencies>
</project>
