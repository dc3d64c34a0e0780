# Hadoop's shaded jars, with HDFS and YARN servers in them, go to lib/.
mkdir -p "$TOOLS/hadoop"
dependency() { echo "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>"; }
cat >"$TOOLS/hadoop/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>heddle</groupId><artifactId>interop</artifactId><version>0</version>
  <dependencies>
    $(dependency org.apache.hadoop hadoop-client-api 3.4.2)
    $(dependency org.apache.hadoop hadoop-client-runtime 3.4.2)
    $(dependency org.apache.hadoop hadoop-client-minicluster 3.4.2)
    $(dependency javax.xml.bind jaxb-api 2.3.1)
    $(dependency org.slf4j slf4j-simple 1.7.36)
  </dependencies>
</project>
POM
mvn --batch-mode --quiet --file "$TOOLS/hadoop/pom.xml" \
  org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies -DoutputDirectory="$TOOLS/hadoop/lib"
