// A web worker: gets its module from web/jobs.js, and answers each request on the port that came with it.
import init, { answer } from "bindings";

const ready = new Promise((resolve) => {
  addEventListener("message", ({ data: { module } }) => module && resolve(init({ module_or_path: module })));
});

addEventListener("message", ({ data: { name, request, blobs }, ports: [port] }) => {
  if (port) ready.then(() => port.postMessage(answer(name, request, blobs))).catch(reportError);
});
