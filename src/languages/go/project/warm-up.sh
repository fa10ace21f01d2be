# Compiles what the project imports from elsewhere, once for all later runs, and runs none of it.
# The project's own packages stay out of the cache, since they may hold secrets.
imports='{{range .Imports}}{{println .}}{{end}}{{range .TestImports}}{{println .}}{{end}}{{range .XTestImports}}{{println .}}{{end}}'
foreign='{{if and (not .Incomplete) (or .Standard (not (or .Module.Main .Module.Replace)))}}import _ "{{.ImportPath}}"{{end}}'
go list -e -f "$imports" ./... | sort -u | grep -vx C >/tmp/imported

mkdir jury_warm
printf 'package warm\nfunc Warm() {}\n' >jury_warm/warm.go
{
  echo 'package warm'
  xargs -r go list -e -f "$foreign" </tmp/imported
  printf 'import "testing"\nfunc TestWarm(t *testing.T) {}\n'
} >jury_warm/warm_test.go
# What does not compile here is tried again by the tests, which then say why.
timeout 500 go test -cover -exec=true ./jury_warm

find . -mindepth 1 -maxdepth 1 -not -name .jury -not -name go.sum -exec rm -rf {} +
