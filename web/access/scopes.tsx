import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Scope } from "../../src/core/api/access.ts";
import { useSession } from "../server/session.ts";
import { Notice } from "../ui/notice.tsx";

export function useMay(scope: Scope): boolean {
  return useSession().data?.user?.scopes.includes(scope) ?? false;
}

/** Stands where the server would refuse. `children` end the sentence "Your key cannot…". */
export function LacksScope({ scope, children }: { scope: Scope; children: string }): ReactNode {
  return (
    <Notice icon={Lock}>
      Your key cannot {children}. Ask whoever runs this server for one with the scope “{scope}”.
    </Notice>
  );
}
