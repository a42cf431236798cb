import json

from playwright.sync_api import expect

import gridscope
from gridscope.keeping import links
from gridscope.model.problem import Problem
from tests.support.inputs import LARGER, SMALL, full_size, generate_elves, generate_warehouse, named
from tests.support.solutions import ELF_BUGS, ELVES, READS, WAREHOUSE, WAREHOUSE_BUGS, solution


def write(app, code):
    app["check-tab"].click()
    app["code"].click()
    app.press("ControlOrMeta+a")
    app.paste_at_caret(code)


def check(app, code, verdict):
    write(app, code)
    app["run-code"].click()
    app.page.wait_for_selector("#verdict[data-verdict]")
    assert app["verdict"].get_attribute("data-verdict") == verdict, app["verdict"].inner_text()


def diagnose(app, part, answer):
    app["check-tab"].click()
    app["answer-tab"].click()
    app["answer-part"].select_option(str(part))
    app["my-answer"].fill(answer)
    app["my-answer"].press("Enter")


def test_a_real_wrong_answer_is_named_and_shown(app):
    app.paste(named("real/2024-15-c.txt"))
    diagnose(app, 2, "1,459,031")
    expect(app["diagnosis"]).to_contain_text("moved-twice")
    expect(app["diagnosis"].locator(".pair mark").first).to_be_visible()
    expect(app["explanation"]).to_contain_text("spreads sideways")
    app["diagnosis"].locator("summary").click()
    app["diagnosis"].get_by_text("Open on the board").click()
    expect(app["last-step"]).to_have_text("of 7")
    app["diagnosis"].get_by_text("Show on the board").click()
    app.expect_answers(1430439, 1458740)


def test_an_unknown_answer_gets_the_pack(app):
    app.paste(LARGER)
    diagnose(app, 2, "12000")
    expect(app["diagnosis"]).to_contain_text("No known mistake")
    expect(app["diagnosis"].locator("details")).to_have_count(9)
    app["diagnosis"].get_by_text("Go to My code").click()
    expect(app["run-code"]).to_be_visible()


def test_a_log_pasted_or_opened(app):
    run = gridscope.Run(LARGER, 2)
    frames = [run.state(step).text for step in range(701)]
    app.paste(LARGER)
    app["check-tab"].click()
    app["log-tab"].click()
    app["log"].fill("no grids here")
    app["compare"].click()
    expect(app["comparison"]).to_contain_text("no grid")
    app["log"].fill("\n\n".join(frames[:4]))
    app["compare"].click()
    expect(app["comparison"]).to_contain_text("No wrong frame among 4")
    frames[650] = frames[650].replace("[]", "..", 1)
    app.choose("log-file", ("\n" + "-" * 900 + "\n").join(frames).encode("utf-16"))
    expect(app["comparison"].locator("mark")).to_have_text(["[", "]", ".", "."])
    expect(app["frame-text"]).to_have_text(run.state(650).text)


def test_right_code_in_every_shape_is_right(used_app):
    app = used_app
    app.paste(LARGER)
    for read in ("argv", "aocd puzzle", "own loader"):
        check(app, solution(WAREHOUSE, read, "among noise"), "right")
    expect(app["verdict"]).to_contain_text("On your own input, part 1 is right and part 2 is right")
    expect(app["verdict"]).to_have_attribute("data-tone", "right")
    app.paste(SMALL)
    expect(app["verdict"]).to_be_empty()


def test_a_first_visit_asks_which_puzzle_and_a_notebook_opens(app):
    source = solution(ELVES, "fixed path", "bare").replace("print(one)\nprint(two)", "one, two")
    source = source.replace("two = 0", "assert len(text) < 9\ntwo = 0")  # It keeps the test short.
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": [source]}]})
    app["check-tab"].click()
    app.choose("code-file", notebook.encode("utf-16"), "day23.ipynb")
    expect(app["code"]).to_contain_text("import")
    app["run-code"].click()
    app["verdict"].get_by_role("button", name="Elves").click()
    expect(app["verdict"]).to_have_attribute("data-verdict", "crashed")
    expect(app["verdict"]).to_contain_text("Elves (2022-23), with the sample")
    expect(app["verdict"]).to_contain_text("AssertionError")


def test_an_opened_file_keeps_its_line_ends_and_a_paste_is_given_the_programs(used_app):
    app = used_app
    strict = solution(WAREHOUSE, "stdin bytes")
    app.choose("file", LARGER.replace("\n", "\r\n"))
    check(app, strict, "crashed")
    expect(app["verdict"]).to_contain_text("with LF line ends in place of CRLF")
    app.paste(SMALL)
    check(app, strict.replace('split("\\n\\n")', 'strip().split("\\r\\n\\r\\n")'), "right")
    expect(app["verdict"]).to_contain_text("It works only with CRLF")


def test_tab_indents_and_escape_leaves_the_editor(app):
    write(app, "pass")
    app.press("Tab", "Escape")
    assert app["code"].inner_text() == "    pass"
    expect(app["run-code"]).to_be_focused()


def test_the_answers_to_ones_own_input_can_be_hidden(app):
    app["hide-answers"].check()
    app.expect_solved(generate_warehouse())
    app.paste(LARGER)
    app.reload().expect_answers("Hidden", "Hidden")
    app.go_to(700)
    diagnose(app, 1, "10000")
    expect(app["diagnosis"]).to_contain_text("10000 is too low. ")
    assert "10092" not in app.page.locator("body").text_content()
    app["hide-answers"].uncheck()
    app.expect_answers(10092, 9021)


def test_wrong_code_gets_a_tiny_input_on_the_board(app):
    text = full_size("2024-15")
    app.paste(text)
    check(app, solution(WAREHOUSE, bug=WAREHOUSE_BUGS["no spreading downward"]), "wrong")
    tiny = app["counterexample"].inner_text()
    assert len(tiny) < 8 * 9 + 12
    app.expect_answers(gridscope.solve(tiny).part1, gridscope.solve(tiny).part2)
    for name in ("editor", "counterexample", "board", "rerun"):
        expect(app[name]).to_be_in_viewport(ratio=0.99)

    diagnose(app, 2, str(gridscope.solve(tiny).part2))
    expect(app["diagnosis"]).to_contain_text("is the right answer to part 2")
    expect(app["diagnosis"]).to_contain_text("with a small test input")

    app["code-tab"].click()
    write(app, solution(WAREHOUSE))
    expect(app["verdict"]).to_have_attribute("data-outdated", "")
    app["rerun"].click()
    expect(app["verdict"]).to_contain_text("right on that input")
    expect(app["verdict"]).to_contain_text("with your pasted input")
    app["my-input"].click()
    expect(app["input"]).to_have_value(text.replace("\r", ""))


def test_wrong_elves_and_correcting_the_numbers(app):
    app.paste(generate_elves(12))
    check(app, solution(ELVES, show="bare", bug=ELF_BUGS["off by one"]), "wrong")
    assert app["counterexample"].inner_text().count("#") <= 8
    app["picks"].get_by_label("Part 2").select_option("none")
    expect(app["verdict"]).to_contain_text("Part 1 is right; part 2 was not judged")
    expect(app["verdict"]).to_have_attribute("data-tone", "open")


def test_a_number_chosen_by_hand_holds_for_the_next_check(app):
    app.paste(LARGER)
    code = WAREHOUSE.format(read=READS["stdin"], show="print(one)\nprint('Then', two // 2)")
    check(app, code, "unclear")
    app["picks"].get_by_label("Part 2").select_option(label="875, in “Then 875”")
    expect(app["verdict"]).to_have_attribute("data-verdict", "wrong")
    check(app, code.replace("two // 2", "two // 9"), "wrong")


def test_the_whole_library_threads_and_helpers(used_app):
    app = used_app
    app.paste(SMALL)
    prelude = "import decimal, difflib, graphlib, sqlite3, unittest, zoneinfo, lzma, mine\n"
    threaded = "import threading\nthreading.stack_size(1 << 26)\n"
    threaded += "threading.Thread(target=lambda: print(one, two)).start()"
    code = prelude + solution(WAREHOUSE, show="bare").replace("print(one)\nprint(two)", threaded)
    check(app, code, "crashed")
    expect(app["verdict"]).to_contain_text('File "solution.py", line 1')
    expect(app["verdict"]).to_contain_text("'mine' is not here")
    app.choose("code-files", "x = 1", "mine.py")
    expect(app["helpers"]).to_contain_text("mine.py")
    check(app, code, "right")


def test_a_thread_pool_runs_and_processes_are_sent_to_the_command_line(used_app):
    app = used_app
    app.paste(SMALL)
    right = solution(WAREHOUSE, show="bare")
    pooled = "from concurrent.futures import ThreadPoolExecutor\n"
    pooled += "with ThreadPoolExecutor() as pool: print(*pool.map(int, [one, two]))"
    check(app, right.replace("print(one)\nprint(two)", pooled), "right")
    for start in (
        "import multiprocessing; multiprocessing.Pool()",
        "import multiprocessing; multiprocessing.Process().start()",
        "import concurrent.futures; concurrent.futures.ProcessPoolExecutor()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
    ):
        check(app, f"{start}\n{right}", "crashed")
        expect(app["verdict"]).to_contain_text(start)
        expect(app["verdict"]).to_contain_text("Your code may well be right")


def test_runaway_code_is_stopped_and_the_page_works_on(used_app):
    app = used_app
    app.paste(SMALL)
    check(app, "while True: print('#' * 999)", "timeout")
    check(app, solution(WAREHOUSE, show="first only") + "while two: two += 1", "timeout")
    expect(app["verdict"]).to_contain_text("Part 1: right")
    expect(app["verdict"]).to_contain_text("while two: two += 1")
    expect(app["counterexample"]).to_have_text(SMALL)
    app["run-code"].click()
    expect(app["code-meter"]).to_contain_text("Small input 1")
    app["code-meter"].get_by_text("Stop").click()
    expect(app["verdict"]).to_contain_text("Stopped before")
    check(app, "import os\nos._exit(3)", "crashed")
    check(app, solution(WAREHOUSE), "right")


def test_a_slow_solution_can_be_stopped_on_the_users_input(used_app):
    app = used_app
    app.paste(generate_elves(70))
    write(app, solution(ELVES).replace("two = 0", "while len(text) > 4000: pass\ntwo = 0"))
    app["run-code"].click()
    expect(app["code-meter"]).to_contain_text("Running your input")
    app["code-meter"].get_by_text("Stop").click()
    expect(app["verdict"]).to_contain_text("Stopped with no fault found so far")
    expect(app["verdict"]).to_contain_text("Your own input is not judged")
    expect(app["verdict"]).to_have_attribute("data-tone", "open")


def test_code_is_kept_but_never_runs_unasked_or_travels(app):
    app.paste(SMALL)
    app["check-tab"].click()
    app["code"].fill("print('secret')")
    app["share"].click()
    assert links.decode(app["share-link"].input_value().partition("#")[2]).problem.text == SMALL
    app.reload()["check-tab"].click()
    expect(app["code"]).to_have_text("print('secret')")
    assert app.page.workers == []
    app["forget-code"].click()
    assert app.page.evaluate("localStorage.getItem('gridscope.code')") is None


def test_markup_stays_text_everywhere(app):
    markup = "<img src=x id=injected onerror=alert(1)>"
    app.choose("file", b"\xff", markup)
    expect(app["message"]).to_contain_text(markup)
    app.open(
        f"{app.url}#{links.encode(links.Link(Problem('', f'{markup}{chr(10)}{SMALL}'), 1, 0))}"
    )
    app.expect_answers(2028, 1751)
    expect(app["input"]).to_have_value(f"{markup}\n{SMALL}")
    check(app, f"raise ValueError({markup!r})", "crashed")
    expect(app["verdict"]).to_contain_text(markup)
    check(app, solution(WAREHOUSE) + f"print({markup!r}, one)", "right")
    expect(app["picks"]).to_contain_text("<img src=x")
    app.choose("code-files", "", markup)
    expect(app["helpers"]).to_contain_text(markup)
    app["log-tab"].click()
    app.choose("log-file", f"{markup}\n{SMALL.replace('O', '.', 1)}", markup)
    expect(app["comparison"]).to_contain_text("first wrong frame")
    expect(app["log-name"]).to_have_text(markup)
    expect(app["injected"]).to_have_count(0)
