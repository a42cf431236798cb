// uPlot, with a playhead and click to seek.
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

const href = new URL("charts.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

const HEIGHT = 120;

// `data` maps names to columns; the first column is the step.
export function chart(parent, data, seek) {
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(name);
  const [stepName, ...names] = Object.keys(data);
  const lines = [{ stroke: colour("--accent") }, { stroke: colour("--alert"), dash: [4, 3] }];
  const axis = {
    stroke: colour("--muted"),
    font: `11px ${colour("--sans")}`,
    grid: { stroke: colour("--line"), width: 1 },
    ticks: { show: false },
    incrs: Array.from({ length: 36 }, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3)),
  };
  const holder = parent.appendChild(document.createElement("div"));
  const options = {
    width: holder.clientWidth,
    height: HEIGHT,
    scales: { x: { time: false } },
    cursor: { y: false, drag: { x: false } },
    axes: [{ ...axis, size: 24 }, { ...axis, size: 68, space: 22 }],
    series: [{ label: stepName }, ...names.map((label, index) => ({ label, ...lines[index] }))],
  };
  const plot = new uPlot(options, Object.values(data), holder);
  const playhead = plot.over.appendChild(document.createElement("div"));
  playhead.className = "playhead";
  plot.over.addEventListener("click", ({ clientX }) => {
    seek(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, "x"));
  });
  // The legend reads the pointer's step while that is over the chart, and else the playhead's.
  let shown = 0;
  const restoreLegend = () => {
    if (plot.cursor.left < 0) plot.setLegend({ idx: Math.floor(shown / (data[stepName][1] ?? 1)) });
  };
  plot.hooks.setCursor = plot.hooks.draw = [() => queueMicrotask(restoreLegend)];
  const resizing = new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: HEIGHT }));
  resizing.observe(holder);
  return {
    show(step) {
      playhead.style.left = `${(100 * step) / Math.max(1, data[stepName].at(-1))}%`;
      shown = step;
      restoreLegend();
    },
    destroy() {
      resizing.disconnect();
      plot.destroy();
      holder.remove();
    },
  };
}
