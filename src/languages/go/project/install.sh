# Downloads a module's dependencies, and compiles the test library once for all later runs.
# Go runs nothing of a module's when it downloads one, and the warm-up imports none.
set -e
[ -e vendor/modules.txt ] || go mod download

mkdir /tmp/warm
cd /tmp/warm
go mod init warm 2>/dev/null
printf 'package warm\nimport "testing"\nfunc TestWarm(t *testing.T) {}\n' >warm_test.go
go test
