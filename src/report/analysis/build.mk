EMBEDDED += src/report/analysis/page.css
