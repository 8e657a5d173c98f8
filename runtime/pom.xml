<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shadegrown</groupId>
    <artifactId>shadegrown-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shadegrown-runtime</artifactId>
  <description>Runs shaders through wgpu-native</description>

  <properties>
    <maven.compiler.release>${foreign.release}</maven.compiler.release>
    <maven.compiler.enablePreview>${foreign.preview}</maven.compiler.enablePreview>
    <jar.phase>package</jar.phase>
    <twelvemonkeys.version>3.15.0</twelvemonkeys.version>
    <wgpu.platforms>current</wgpu.platforms>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-dsl-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-std</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-setup</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- Optional, since the jar holds its own copy. -->
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-jpeg</artifactId>
      <version>${twelvemonkeys.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-tiff</artifactId>
      <version>${twelvemonkeys.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-webp</artifactId>
      <version>${twelvemonkeys.version}</version>
      <optional>true</optional>
    </dependency>
    <!-- Only KTX2 files with Zstandard or Basis Universal need it. -->
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-ktx</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only GpuNode needs them. -->
    <dependency>
      <groupId>org.openjfx</groupId>
      <artifactId>javafx-base</artifactId>
      <classifier>linux</classifier>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openjfx</groupId>
      <artifactId>javafx-graphics</artifactId>
      <classifier>linux</classifier>
      <scope>provided</scope>
    </dependency>
    <!-- Only Window.open needs it. -->
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-glfw</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.shadegrown</groupId>
              <artifactId>shadegrown-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <!-- A test calls javac, which the module does not read. -->
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>pack-wgpu-native</id>
            <phase>process-resources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.shadegrown.setup.PackNatives</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.build.outputDirectory}</argument>
                <argument>${project.build.directory}/include</argument>
                <argument>${wgpu.platforms}</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>mark-for-java-21</id>
            <phase>process-classes</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- A plain class path or module path needs only our three jars, and ImageIO gains no plugins. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>com.twelvemonkeys.*:*</include>
                </includes>
              </artifactSet>
              <filters combine.children="append">
                <filter>
                  <artifact>com.twelvemonkeys.*:*</artifact>
                  <includes>
                    <include>com/**</include>
                  </includes>
                </filter>
              </filters>
              <relocations combine.self="override">
                <!-- Its class loader could not find these in a package of a module. -->
                <relocation>
                  <pattern>com.twelvemonkeys.imageio.color.icc_profiles_</pattern>
                  <shadedPattern>META-INF.shadegrown.icc_profiles_</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.twelvemonkeys</pattern>
                  <shadedPattern>dev.shadegrown.runtime.shaded.twelvemonkeys</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                <!-- As javac wrote it, it lists no packages, so the copied ones join the module. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <shadegrown.wgpu.include>${project.build.directory}/include</shadegrown.wgpu.include>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <properties>
        <wgpu.platforms>all</wgpu.platforms>
      </properties>
    </profile>
  </profiles>
</project>
