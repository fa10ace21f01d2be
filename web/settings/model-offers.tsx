import { useMutation, useQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectionResult, Offer, Offers } from "../../src/core/api/settings.ts";
import { useMay } from "../access/scopes.tsx";
import { queryClient } from "../server/query-client.ts";
import { request } from "../server/request.ts";
import { useHealth } from "../server/status.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";

/** Settings change only once the model has answered. */
async function take({ model, change }: Offer): Promise<void> {
  const { providers } = change;
  const result = await request<ConnectionResult>("POST", "/api/settings/test", {
    model,
    providers,
  });
  if (!result.ok) throw new Error(`${result.fault.message} ${result.fault.remedy}`);
  await request("PUT", "/api/settings", change);
  await Promise.all(
    ["health", "settings"].map((key) => queryClient.invalidateQueries({ queryKey: [key] })),
  );
}

/** Offers what is at hand to a user who has the embedded model, or none. */
export function ModelOffers(): ReactNode {
  const id = useHealth().data?.model.id;
  const isWanted = useMay("manage") && (id === "embedded" || id === "none");
  const { data } = useQuery({
    queryKey: ["offers"],
    queryFn: () => request<Offers>("GET", "/api/settings/offers"),
    enabled: isWanted,
  });
  const taking = useMutation({ mutationFn: take });
  if (!isWanted || !data?.offers.length) return null;
  return (
    <>
      {data.offers.map((offer) => (
        <Notice
          key={offer.model}
          icon={Sparkles}
          action={
            <Button
              busy={taking.isPending && taking.variables === offer}
              onClick={() => taking.mutate(offer)}
            >
              Use {offer.source}
            </Button>
          }
        >
          {offer.isPaid
            ? `Your ${offer.source} key is set.`
            : `${offer.source} is running on this computer.`}{" "}
          The jury can use <code className="literal">{offer.model.replace(/^\w+:/, "")}</code>
          {offer.isPaid ? ", which is sent your code and charges for it." : "."}
        </Notice>
      ))}
      <ErrorNotice error={taking.error} />
    </>
  );
}
