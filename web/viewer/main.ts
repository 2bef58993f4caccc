import "../ui/styles/base.css";
import { mount } from "svelte";
import type { Graph } from "../../worker/model/graph/graph.ts";
import Viewer from "./Viewer.svelte";

const graph: Graph = JSON.parse(document.getElementById("graph")?.textContent ?? "");
document.title = `${graph.graph.url} · sitelume`;
mount(Viewer, { target: document.body, props: { graph } });
