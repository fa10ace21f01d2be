import { Activity, PanelLeft, Settings, SquarePen, Trophy } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { Account } from "../access/account.tsx";
import { Wordmark } from "../brand/wordmark.tsx";
import { useBroughtFiles } from "../composer/use-brought-files.ts";
import { History } from "../history/history.tsx";
import { buttonClass, IconButton } from "../ui/button.tsx";
import { notify } from "../ui/toasts.ts";
import { ThemeMenu } from "./theme.tsx";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  // The browser would otherwise leave the page to show the file.
  useBroughtFiles(window, () =>
    notify("error", "Those files were not attached. Files go with a new case or a follow-up."),
  );
  return (
    <>
      <a
        href="#main"
        className="fixed top-2 left-2 z-50 rounded-lg bg-bench px-3 py-2 text-paper not-focus:sr-only"
      >
        Skip to the page
      </a>
      <div className="hidden w-64 shrink-0 border-r bg-well lg:block">
        <Sidebar />
      </div>
      <main id="main" tabIndex={-1} className="flex min-w-0 flex-1 flex-col outline-none">
        {children}
      </main>
    </>
  );
}

function Sidebar({ onLeave }: { onLeave?: () => void }): ReactNode {
  return (
    <nav aria-label="Cases" className="flex h-full flex-col gap-2 p-3">
      <Link href="/" onClick={onLeave} className="mb-2 self-start rounded-lg p-1">
        <Wordmark />
      </Link>
      <Link href="/" onClick={onLeave} className={buttonClass("plain")}>
        <SquarePen />
        New case
      </Link>
      <History onLeave={onLeave} />
      <div className="border-t pt-2">
        <Account />
        <Link href="/scoreboard" onClick={onLeave} className={buttonClass("quiet")}>
          <Trophy />
          Scoreboard
        </Link>
        <div className="flex">
          <Link href="/settings" onClick={onLeave} className={buttonClass("quiet")}>
            <Settings />
            Settings
          </Link>
          <Link href="/status" onClick={onLeave} className={`${buttonClass("quiet")} mr-auto`}>
            <Activity />
            Status
          </Link>
          <ThemeMenu />
        </div>
      </div>
    </nav>
  );
}

/** The sidebar, on a screen too narrow to keep it open. */
export function DrawerButton(): ReactNode {
  const [location] = useLocation();
  const [openAt, setOpenAt] = useState<string>();
  const close = (): void => setOpenAt(undefined);
  return (
    <Dialog.Root
      open={openAt === location}
      onOpenChange={(open) => setOpenAt(open ? location : undefined)}
    >
      <Dialog.Trigger asChild>
        <IconButton label="Cases and settings" icon={PanelLeft} className="lg:hidden" />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 animate-appear bg-shade/45" />
        <Dialog.Content
          aria-describedby={undefined}
          // The search box would take the focus, and raise a phone's keyboard.
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            (event.target as HTMLElement).focus();
          }}
          className="fixed inset-y-0 left-0 z-30 w-72 animate-appear border-r bg-well outline-none"
        >
          <Dialog.Title className="sr-only">Cases and settings</Dialog.Title>
          <Sidebar onLeave={close} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** For pages with no header of their own. */
export function NarrowBar(): ReactNode {
  return (
    <div className="flex h-14 shrink-0 items-center gap-2 px-3 lg:hidden">
      <DrawerButton />
      <Wordmark />
    </div>
  );
}
