<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shadegrown</groupId>
    <artifactId>shadegrown-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shadegrown-dsl-api</artifactId>
  <description>Annotations, shader types, built-ins and reflection records</description>
</project>
