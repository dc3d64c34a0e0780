# Hadoop's shaded jars, with HDFS and YARN servers in them, go to lib/. The plain jars of YARN's daemons go to daemons/:
# shading parts Jersey from JAXB, so only these write the JSON that an installation does. Those of HttpFS go to httpfs/.
mkdir -p "$TOOLS/hadoop"
cd "$TOOLS/hadoop"

# Usage: fetch FOLDER GROUP:ARTIFACT:VERSION...
fetch() {
  mkdir "$1"
  # Maven fetches build extensions by itself. Dependencies would need a plugin, which takes hundreds more downloads.
  cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>heddle</groupId><artifactId>interop</artifactId><version>0</version>
  <build><extensions>
    $(printf '%s\n' "${@:2}" | sed -E 's|(.*):(.*):(.*)|<extension><groupId>\1</groupId><artifactId>\2</artifactId><version>\3</version></extension>|')
  </extensions></build>
</project>
POM
  mvn --batch-mode --quiet -Dmaven.repo.local=repository validate
  # An extension's optional jars come too, and would clash with their shaded copies.
  find repository -name '*.jar' ! -name '*-tests.jar' ! -name 'hadoop-annotations-*' ! -name 'plexus-*' -exec mv {} "$1" \;
  rm -r repository
}

fetch lib org.apache.hadoop:hadoop-client-minicluster:3.4.2 javax.xml.bind:jaxb-api:2.3.1 org.slf4j:slf4j-simple:1.7.36 \
  ch.qos.reload4j:reload4j:1.2.22 org.bouncycastle:bcpkix-jdk18on:1.78.1
fetch daemons org.apache.hadoop:hadoop-{common,yarn-server-{resourcemanager,nodemanager,timelineservice}}:3.4.2
fetch httpfs org.apache.hadoop:hadoop-{common,hdfs-client,hdfs-httpfs}:3.4.2
