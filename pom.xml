<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>dev.tidemark</groupId>
  <artifactId>tidemark-parent</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <name>Tidemark</name>
  <description>Syncs MySQL tables with a SELECT grant and no binlog</description>

  <modules>
    <module>testkit</module>
    <module>iceberg-client</module>
    <module>core</module>
    <module>flink-job</module>
    <module>flink-source</module>
    <module>ui</module>
    <module>control-plane</module>
    <module>demo</module>
    <module>bench</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <flink.version>2.2.1</flink.version>
    <flink-kafka.version>5.0.0-2.2</flink-kafka.version>
    <!-- The one that Flink's connector is built with: it reaches into the producer by reflection. -->
    <kafka.version>4.2.0</kafka.version>
    <!-- After a kill, 2.5.252 comes back without its latest commits. DefaultStoreTest shows that. -->
    <h2.version>2.3.232</h2.version>
    <clickhouse.version>0.11.2</clickhouse.version>
    <iceberg.version>1.12.0</iceberg.version>
    <!-- The one that Iceberg is built with. -->
    <parquet.version>1.17.1</parquet.version>
    <springdoc.version>3.2.0</springdoc.version>
    <jqwik.version>1.9.3</jqwik.version>
    <!-- Failsafe does not heed skipTests by itself. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
    <tidemark.test.concurrency>8</tidemark.test.concurrency>
    <!-- Tests spend much of their time waiting for servers, and are over before the optimising compiler would pay. -->
    <tidemark.test.forks>2</tidemark.test.forks>
    <!-- The two longest classes, in the packages browser and cases, begin at once. -->
    <tidemark.test.order>alphabetical</tidemark.test.order>
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:MetaspaceSize=200m</argLine>
    <!-- The last release that runs on Java 17. -->
    <error-prone.version>2.42.0</error-prone.version>
    <nullaway.version>0.12.10</nullaway.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tidemark</groupId>
        <artifactId>tidemark-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tidemark</groupId>
        <artifactId>tidemark-flink-job</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tidemark</groupId>
        <artifactId>tidemark-iceberg-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tidemark</groupId>
        <artifactId>tidemark-testkit</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>com.mysql</groupId>
        <artifactId>mysql-connector-j</artifactId>
        <version>${mysql.version}</version>
        <exclusions>
          <!-- Only the X protocol needs it. -->
          <exclusion>
            <groupId>com.google.protobuf</groupId>
            <artifactId>protobuf-java</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.duckdb</groupId>
        <artifactId>duckdb_jdbc</artifactId>
        <version>1.4.4.0</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <!-- The PostgreSQL driver's classes carry these annotations, and the compiler warns without them. -->
        <groupId>org.checkerframework</groupId>
        <artifactId>checker-qual</artifactId>
        <version>3.55.1</version>
        <scope>provided</scope>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.4.1</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>com.github.mwiede</groupId>
        <artifactId>jsch</artifactId>
        <version>2.28.8</version>
      </dependency>
      <dependency>
        <groupId>org.apache.sshd</groupId>
        <artifactId>sshd-core</artifactId>
        <version>2.20.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <tidemark.test.quick>true</tidemark.test.quick>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <forkCount>${tidemark.test.forks}</forkCount>
          <runOrder>${tidemark.test.order}</runOrder>
          <properties>
            <!-- Only tests marked @Execution(CONCURRENT) run side by side. -->
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = ${tidemark.test.concurrency}
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = ${tidemark.test.concurrency}
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Use with "clean": classes that are up to date are not compiled, and so not checked. -->
      <id>lint</id>
      <properties>
        <error-prone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</error-prone.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-serial,-classfile,-path,-try</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.tidemark -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
