import "./ui/base.css";
import { mount } from "svelte";
import App from "./app/App.svelte";
import { session } from "./app/session.svelte.ts";

// The cookie comes first, so that the owner's first crawl is not rate-limited.
void session.takeToken().then(() => {
  mount(App, { target: document.body });
  return session.refresh();
});
