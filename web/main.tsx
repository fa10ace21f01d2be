import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { applySavedTheme } from "./shell/theme.tsx";
import "./styles/app.css";
import { prepareToasts } from "./ui/toasts.ts";

applySavedTheme();
prepareToasts();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
