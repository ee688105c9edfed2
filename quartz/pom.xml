<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rubidium</groupId>
    <artifactId>rubidium-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rubidium-quartz</artifactId>
  <description>The import from Quartz.</description>

  <properties>
    <module.name>dev.rubidium.quartz</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rubidium</groupId>
      <artifactId>rubidium-application</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.quartz-scheduler</groupId>
      <artifactId>quartz</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
