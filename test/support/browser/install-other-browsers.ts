import { programNamed } from "../programs.ts";

const PACKAGES = "firefox-esr webkit2gtk-driver xvfb xauth";

/** The programs of the smoke tests, which are installed first if one is missing. */
export function otherBrowserPaths() {
  // xvfb-run needs it.
  programNamed("xauth", PACKAGES);
  return {
    firefox: programNamed("firefox-esr", PACKAGES),
    webDriver: programNamed("WebKitWebDriver", PACKAGES),
    xvfb: programNamed("xvfb-run", PACKAGES),
  };
}

export default otherBrowserPaths;
