import { RotateCw, Unplug } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./button.tsx";
import { DeadEnd } from "./placeholder.tsx";

interface Crash {
  error: Error | null;
}

/** The usual cause is a part of the page that could not be fetched, after an upgrade or offline. */
export class CrashBoundary extends Component<{ children: ReactNode }, Crash> {
  override state: Crash = { error: null };

  static getDerivedStateFromError(error: Error): Crash {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    const reload = (
      <Button icon={RotateCw} onClick={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <DeadEnd icon={Unplug} title="This page could not be shown" action={reload}>
        Your cases are safe, and any that are running go on. The browser said:{" "}
        {this.state.error.message}
      </DeadEnd>
    );
  }
}
