import "./ui/styles/base.css";
import { mount } from "svelte";
import { session } from "./services/session.svelte.ts";
import App from "./shell/App.svelte";

// The cookie comes first, so that the owner's first crawl is not rate-limited.
void session.takeKeys().then(() => {
  mount(App, { target: document.body });
  return session.refresh();
});
