// The pages work without this. It adds the filters of long lists, and names the files that are saved from a disk.
for (const filter of document.querySelectorAll('input.filter')) {
  filter.hidden = false;
  filter.addEventListener('input', () => {
    const wanted = filter.value.toLowerCase();
    for (const row of filter.parentElement.querySelectorAll('tbody tr')) {
      row.hidden = !row.querySelector('th').textContent.toLowerCase().includes(wanted);
    }
  });
}
if (location.protocol === 'file:') {
  for (const link of document.querySelectorAll('a[data-embedded]')) {
    link.href = link.dataset.embedded;
  }
}
