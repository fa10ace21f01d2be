name: Code Jury
on: pull_request
permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      # To seat jurors, name a model here and add its key from a secret.
      JURY_MODEL: none
    steps:
      # The base is checked out, so that the pull request cannot change jury.config.json.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24

      - name: Install Code Jury and its sandbox
        env:
          JURY_PACKAGE: ${{ vars.JURY_PACKAGE }}
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          # Ubuntu otherwise denies bubblewrap its namespaces.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          mkdir "$RUNNER_TEMP/jury" && cd "$RUNNER_TEMP/jury"
          npm install "$JURY_PACKAGE"
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"

      - name: Judge the pull request
        env:
          NUMBER: ${{ github.event.pull_request.number }}
          TITLE: ${{ github.event.pull_request.title }}
        run: |
          git fetch origin "pull/$NUMBER/head:pull-request"
          # Status 5 means that no test reaches the change, which the summary then says.
          jury judge pull-request --task="$TITLE" > /dev/null || [ $? = 5 ]

      - name: Report the verdict
        if: ${{ !cancelled() }}
        run: jury export >> "$GITHUB_STEP_SUMMARY"
