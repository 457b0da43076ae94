// Pages hold personal data, so htmx must not keep copies of them in localStorage.
htmx.config.historyCacheSize = 0;
htmx.config.refreshOnHistoryMiss = true;
