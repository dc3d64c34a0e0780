# Hadoop's shaded jars, with HDFS and YARN servers in them, go to lib/.
mkdir -p "$TOOLS/hadoop/lib"
cd "$TOOLS/hadoop"
# Maven fetches build extensions by itself. Dependencies would need a plugin, which takes hundreds more downloads.
jar() { echo "<extension><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></extension>"; }
cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>heddle</groupId><artifactId>interop</artifactId><version>0</version>
  <build><extensions>
    $(jar org.apache.hadoop hadoop-client-minicluster 3.4.2)
    $(jar javax.xml.bind jaxb-api 2.3.1)
    $(jar org.slf4j slf4j-simple 1.7.36)
    $(jar ch.qos.reload4j reload4j 1.2.22)
    $(jar org.bouncycastle bcpkix-jdk18on 1.78.1)
  </extensions></build>
</project>
POM
mvn --batch-mode --quiet -Dmaven.repo.local=repository validate
# An extension's optional jars come too, and would clash with their shaded copies.
find repository -name '*.jar' ! -name '*-tests.jar' ! -name 'hadoop-annotations-*' ! -name 'plexus-*' -exec mv {} lib \;
rm -r repository
