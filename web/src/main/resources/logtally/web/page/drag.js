// A drag across a timeline leads from the start of its first bar to the end of its last. Each bar is a link without this.
for (const chart of document.querySelectorAll('.timeline .chart')) {
  const bars = [...chart.querySelectorAll('a')];
  const barAt = event => bars.filter((bar, index) => index === 0 || bar.getBoundingClientRect().left <= event.clientX).length - 1;
  const address = bar => new URL(bar.getAttribute('href'), location.href);
  let start = null;
  const mark = end => {
    const chosen = start === null ? [] : bars.slice(Math.min(start, end), Math.max(start, end) + 1);
    bars.forEach(bar => bar.classList.toggle('chosen', chosen.includes(bar)));
    return chosen;
  };
  chart.addEventListener('mousedown', event => event.preventDefault());
  chart.addEventListener('pointerdown', event => { start = event.button === 0 ? barAt(event) : null; });
  addEventListener('pointermove', event => start !== null && mark(barAt(event)));
  addEventListener('pointercancel', () => { start = null; mark(); });
  addEventListener('pointerup', event => {
    const chosen = mark(barAt(event));
    start = null;
    if (chosen.length > 1) {
      const url = address(chosen[0]);
      url.searchParams.set('until', address(chosen[chosen.length - 1]).searchParams.get('until'));
      location.href = url;
    } else {
      mark();
    }
  });
}
