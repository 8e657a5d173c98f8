<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>pricing</artifactId>
  <version>1</version>
  <description>Runs a shader over a Spark DataFrame, and over Arrow columns</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <shadegrown.version>0.1.0-SNAPSHOT</shadegrown.version>
    <!-- A local cluster starts its executors from the jars of a Spark home. -->
    <jars>${project.build.directory}/spark/jars</jars>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-runtime</artifactId>
      <version>${shadegrown.version}</version>
    </dependency>
    <!-- It brings Arrow along. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.shadegrown</groupId>
              <artifactId>shadegrown-processor</artifactId>
              <version>${shadegrown.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <outputDirectory>${jars}</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${jars}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
