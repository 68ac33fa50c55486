// Tabs, which the arrow keys go through.

import { byId } from "./dom.js";

/** @param {() => void} onChange */
export function setUpTabs(onChange) {
  const list = byId("tabs", HTMLElement);
  const tabs = [...list.querySelectorAll("button")];
  /** @param {HTMLButtonElement} chosen */
  const show = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      show(tab);
      onChange();
    });
    tab.addEventListener("keydown", (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      tabs.at(place % tabs.length)?.focus();
      tabs.at(place % tabs.length)?.click();
    });
  });
  show(tabs[0]);
}
