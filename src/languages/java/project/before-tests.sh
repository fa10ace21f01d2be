# No failure may keep a later module's tests from running. The machine's settings may not be read.
echo "<settings/>" > /workspace/.jury/no-settings.xml
shim mvn 'export MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS"
exec "$real" --offline --batch-mode -Dmaven.repo.local=/workspace/.jury/maven \
  --global-settings /workspace/.jury/no-settings.xml -Dmaven.test.failure.ignore -Dsurefire.skipAfterFailureCount=0 "$@"'

# The release that the project's wrapper names, if the user has it, and otherwise their own Gradle.
shim gradle 'release=$(sed -n "s/^distributionUrl=.*\/\(.*\)\.zip.*/\1/p" gradle/wrapper/gradle-wrapper.properties 2>/dev/null)
for program in /opt/jury/gradle/wrapper/dists/"$release"/*/*/bin/gradle; do
  [ ! -x "$program" ] || real=$program
done
[ -n "$real" ] || { echo "gradle: not found" >&2; exit 127; }
export GRADLE_USER_HOME=/tmp/gradle GRADLE_RO_DEP_CACHE=/opt/jury/gradle/caches
exec "$real" --offline --no-daemon --continue --console=plain --init-script /tmp/hooks/jury.gradle "$@"' always
