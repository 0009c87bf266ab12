<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bt</groupId>
    <artifactId>bt-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>bt-war-sample</artifactId>
  <packaging>war</packaging>
  <name>BT sample site</name>
  <description>A small site to learn from, ready to drop into a container.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bt</groupId>
      <artifactId>bt-servlet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.github.kagkarlsson</groupId>
      <artifactId>db-scheduler</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>bt-sample</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-war-plugin</artifactId>
        <configuration>
          <!-- Serving the source folder leaves its database in .data. -->
          <warSourceExcludes>.data/**,_tests/**</warSourceExcludes>
          <webResources>
            <resource>
              <directory>..</directory>
              <targetPath>_manual</targetPath>
              <includes>
                <include>*.md</include>
                <include>docs/**/*.md</include>
              </includes>
            </resource>
          </webResources>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
