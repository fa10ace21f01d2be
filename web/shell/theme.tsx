import { SunMoon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../ui/button.tsx";
import { Menu, MenuChoices } from "../ui/menu.tsx";
import { readSaved, save } from "./saved.ts";

const THEMES: Record<string, { label: string }> = {
  system: { label: "As the system" },
  light: { label: "Light" },
  dark: { label: "Dark" },
};

function savedTheme(): string {
  return readSaved("localStorage", "theme") ?? "system";
}

export function applySavedTheme(theme = savedTheme()): void {
  document.documentElement.dataset.theme = theme;
}

export function ThemeMenu(): ReactNode {
  const [theme, setTheme] = useState(savedTheme);
  function choose(chosen: string): void {
    setTheme(chosen);
    save("localStorage", "theme", chosen);
    applySavedTheme(chosen);
  }
  return (
    <Menu align="end" trigger={<IconButton label="Theme" icon={SunMoon} />}>
      <MenuChoices choices={THEMES} value={theme} onChange={choose} />
    </Menu>
  );
}
