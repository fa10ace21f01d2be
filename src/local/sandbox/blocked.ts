import { THIS_MACHINE } from "./toolchain.ts";

const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const PROFILE = "/etc/apparmor.d/code-jury-bwrap";

/** How to let this copy of bubblewrap make its namespaces. Ubuntu's own profile covers only /usr/bin/bwrap. */
export function howToAllow(
  bwrap: string,
  read = (path: string): string => THIS_MACHINE.read(path),
): string {
  const cause = "bubblewrap needs unprivileged user namespaces.";
  if (read(APPARMOR_SWITCH).trim() !== "1") {
    return `${cause} In Docker, allow them with \`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined\`; elsewhere, with \`sudo sysctl user.max_user_namespaces=15000\`. Then start again.`;
  }
  const profile = `abi <abi/4.0>, profile code-jury-bwrap "${bwrap}" flags=(unconfined) { userns, }`;
  const quoted = `'${profile.replaceAll("'", "'\\''")}'`;
  return `${cause} AppArmor withholds them here. Allow them with \`echo ${quoted} | sudo tee ${PROFILE} && sudo apparmor_parser -r ${PROFILE}\`, and start again.`;
}
