import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { applySavedTheme } from "./shell/theme.tsx";
import "./styles/app.css";

applySavedTheme();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
