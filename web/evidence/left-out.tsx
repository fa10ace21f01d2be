import type { ReactNode } from "react";
import { LEFT_OUT_AS } from "../../src/core/patch/left-out.ts";
import { counted } from "../../src/core/present/text.ts";
import type { LeftOut } from "../../src/core/record/files.ts";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";

export function LeftOutList({ leftOut }: { leftOut: LeftOut[] }): ReactNode {
  if (leftOut.length === 0) return null;
  const secrets = leftOut.filter(({ reason }) => reason === "secret");
  const others = leftOut.filter(({ reason }) => reason !== "secret");
  const among = secrets.length > 0 ? `, ${secrets.length} for secrets` : "";
  return (
    <Fold label={`Left out: ${counted(leftOut.length, "path")}${among}`}>
      <ShortList
        items={[...secrets, ...others]}
        first={8}
        className="pl-4 text-[0.8125rem] leading-6 text-muted"
      >
        {({ path, reason }) => (
          <>
            <code className="literal">{path}</code> is {LEFT_OUT_AS[reason]}
          </>
        )}
      </ShortList>
    </Fold>
  );
}
