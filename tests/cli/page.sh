# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# index.html, in headless Chromium.

# browse FRAGMENT SCRIPT: opens ./run's page, runs the body of an async function there, and prints
# what that returns.
browse() {
    command -v chromium >/dev/null || skip "there is no chromium"
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --virtual-time-budget=5000)
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    cat run/index.html - >run/driven.html <<END
<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((each) => each.textContent).join('|');
const settle = () => new Promise((done) => setTimeout(done, 50));
(async () => { $2 })().catch(String).then((answer) => document.documentElement.dataset.answer = btoa(encodeURIComponent(answer).replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))));
</script>
END
    HOME=$PWD chromium "${flags[@]}" --dump-dom "file://$PWD/run/driven.html#$1" 2>/dev/null |
        sed -n 's/^<html.*data-answer="\([^"]*\)".*/\1/p' | base64 -d
}

page_run() {
    command -v chromium >/dev/null || skip "there is no chromium"
    several_cases
    mkdir site/cases/u
    cp -r site/cases/t/a site/cases/u/
    sed -i 's/\[good, boom\]/[good]/' site/cases/u/a/case.yaml
    run 1 --case 'u/*'
}

test_surprises_come_first_and_read_without_colour() {
    page_run
    same "$(browse '' 'return [texts("#surprises a"), all("tbody th")[0].firstChild.data, texts("tbody tr:first-child .chip")]')" \
        "t/e/plain/how=bang,t/e,✓|K|✗"
    ! grep -E '(src|href)="(https?:)?//' run/index.html || fail "the page loads something"
}

test_filters() {
    page_run
    same "$(browse '' '
        const counts = [], count = () => counts.push(all("#matrix .chip").length);
        const set = (id, value, event) => { const e = document.getElementById(id); e.value = value; e.dispatchEvent(new Event(event)); count(); };
        count();
        all("button[value=known]")[0].click(); count();
        all("button[value=fail]")[0].click(); count();
        set("search", "went BANG", "input"); set("search", "", "input");
        all("[aria-pressed=true]").forEach((button) => button.click());
        set("family", "u", "change");
        return counts')" "12,5,6,1,6,1"
}

test_a_click_or_a_link_shows_a_cell() {
    page_run
    browse '' 'all("#matrix .chip.fail")[0].click(); await settle(); return [location.hash, texts("mark"), texts("#cell")].join("\n")' >shown
    same "$(head -n 2 shown | xargs)" "#t/e/plain/how=bang bang"
    local text
    for text in "It went bang." "Do not bang." "only with how=bang" "sh bang.sh"; do
        holds shown "$text"
    done
    same "$(browse t/b/plain/how=boom 'return texts("#cell strong")')" known
}

test_markup_in_a_title_or_a_log_stays_text() {
    command -v chromium >/dev/null || skip "there is no chromium"
    local attack='</script><script>window.ran=1</script><img src=x onerror=window.ran=1><!--'
    case_extra='references: ["javascript:window.ran=1"]' script_case a "x=echo '$attack'; exit 1"
    sed -i "s|^title: .*|title: '$attack'|" site/cases/t/a/case.yaml
    run 1
    same "$(browse t/a/plain/how=x 'await settle();
        return [window.ran, all("img, a[href^=javascript]").length, texts("tbody .faint"), texts(".output").trim()]')" \
        ",0,$attack,$attack"
}

test_skips_fold_until_they_are_asked_for() {
    command -v chromium >/dev/null || skip "there is no chromium"
    script_case a "good=$on_device"
    case_extra='requires: {family: gcc}' script_case b "x=true" "y=true"
    run 0
    same "$(browse '' 'const folded = texts(".folded"); all("button[value=skip]")[0].click();
        return [folded, all("#matrix .chip.skip").length]')" "2 skipped,2"
}
