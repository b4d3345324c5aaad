"""The editor: the draft's steps in a list, with one of them open."""

import json
import re
from functools import partial

import streamlit as st

from bandit_app.features.lesson import library, moves
from bandit_app.features.lesson.document import MAX_BYTES, MAX_TITLE, Json, read_file
from bandit_app.features.lesson.draft import BLANK, Draft, reworded, step_about
from bandit_app.features.lesson.own_steps import GAME, TOURNAMENT, Activity, in_language
from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.preview import over_budget
from bandit_app.features.lesson.step import Step
from bandit_app.features.lesson.views.keeping import REFUSAL, kept_draft, link_name
from bandit_app.features.lesson.views.step_form import step_form
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.components import add_styles
from bandit_app.ui.uploader import uploader
from bandit_app.work.uploads import Upload


def editor_page(t: Texts) -> None:
    add_styles("lesson.css", "lesson_editor.css")
    if not (draft := kept_draft(t)):
        return
    moves.forget_draft(session.visit())
    title = draft.lesson.document.get("title", "")
    with st.container(key="editor"):
        widgets.bound(
            st.text_input,
            t("editor.title"),
            in_language(t, title),
            lambda text: draft.retitle(reworded(t, title, text)),
            "lesson-title",
            max_chars=MAX_TITLE,
            placeholder=t("lesson.untitled"),
        )
        _ways_out(t, draft)
        with st.container():
            _notices(t, draft)
        with st.container():
            steps = zip(draft.identities, draft.lesson.steps.values(), strict=True)
            for number, (identity, step) in enumerate(steps, 1):
                _step(t, draft, identity, number, step)
        _add(t, draft)
        _open(t, draft)


def _ways_out(t: Texts, draft: Draft) -> None:
    """They read the draft when they are pressed, so they hold a text that was typed just before."""
    empty = not draft.identities

    def teach(page: str) -> None:
        moves.open_lesson(session.visit(), link_name(draft), page)
        st.rerun()

    def file() -> str:
        return json.dumps(draft.lesson.document, ensure_ascii=False, indent=2) + "\n"

    stem = "-".join(re.findall(r"\w+", draft.lesson.title(t).lower())) or "lesson"
    with st.container(horizontal=True):
        widgets.button(t("editor.teach"), partial(teach, moves.PAGE), "teach", type="primary", disabled=empty)
        widgets.button(t("lesson.menu.host"), partial(teach, "host"), "teach-in-room", disabled=empty)
        st.download_button(
            t("editor.download"),
            file,
            f"{stem}.json",
            "application/json",
            key="lesson-download",
            icon=":material/download:",
            on_click="ignore",
            disabled=empty,
        )


def _notices(t: Texts, draft: Draft) -> None:
    widgets.show_refusal(REFUSAL)
    if not draft.identities:
        st.info(t("editor.empty"))
    elif link_name(draft) == moves.DRAFT:
        st.info(t("editor.too_long_for_link"))
    if draft.earlier:
        widgets.once_button(t("editor.undo"), draft.undo, "lesson-undo", icon=":material/undo:")


def _step(t: Texts, draft: Draft, identity: int, number: int, step: Step) -> None:
    is_open, is_builtin = draft.opened == identity, step is STEPS.get(step.name)

    def button(name: str, act: partial[None], *, disabled: bool = False) -> None:
        key = f"step-{name}-{identity}"
        draw = widgets.once_button if name == "remove" else widgets.button
        draw(t(f"editor.step.{name}"), act, key, type="tertiary", disabled=disabled)

    with st.container(border=True, key=f"editor-step-{identity}"):
        with st.container(key=f"editor-row-{identity}", horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{escape_markdown(f'{number}. {step.title(t)}')}**", width="stretch")
            with st.container(horizontal=True, width="content"):
                opening = partial(setattr, draft, "opened", None if is_open else identity)
                button("close" if is_open and not is_builtin else "edit", opening, disabled=is_builtin)
                button("preview", partial(_preview, draft, identity))
                button("up", partial(draft.move, identity, -1), disabled=number == 1)
                button("down", partial(draft.move, identity, 1), disabled=number == len(draft.identities))
                button("remove", partial(draft.remove, identity))
        with st.container():
            if warning := over_budget(t, step):
                st.warning(escape_markdown(warning))
        if is_open and not is_builtin:
            step_form(t, draft, identity, step)


def _preview(draft: Draft, identity: int) -> None:
    if identity in draft.identities:
        step = list(draft.lesson.steps)[draft.identities.index(identity)]
        afresh = dict.fromkeys(session.params(moves.PAGE)) | {"lesson": link_name(draft), "step": step}
        session.open_page(moves.PAGE, None, way_back=True, **afresh)


def _add(t: Texts, draft: Draft) -> None:
    def add(name: str, entry: Json) -> None:
        label = t(f"editor.add.{name}")
        widgets.once_button(label, partial(draft.add, entry), f"add-{name}", icon=":material/add:")

    question = {"kind": "choice", "choices": [t("editor.yes"), t("editor.no")]}
    others: dict[str, Step] = {name: Activity(name) for name in (GAME, TOURNAMENT)}
    with st.container(horizontal=True, vertical_alignment="center"):
        add("experiment", step_about(t, session.experiment()))
        add("question", {"title": t("editor.new.question"), "question": question})
        add("text", {"title": t("editor.new.text")})
    widgets.select(
        t("editor.add.builtin"),
        None,
        {name: step.title(t) for name, step in (others | STEPS).items() if name not in draft.lesson.steps},
        lambda name: draft.add({"activity" if name in others else "builtin": name}),
        "add-builtin",
        placeholder=t("editor.add.builtin"),
        label_visibility="collapsed",
    )
    for name in ("experiment", "question", "text"):
        widgets.show_refusal(f"add-{name}")


def _open(t: Texts, draft: Draft) -> None:
    def take(file: Upload, _name: str) -> None:
        draft.replace(read_file(file.unpack()).document)

    with st.expander(t("editor.open.title")):
        limit = MAX_BYTES // 10**6
        uploader(t, "lesson-file", t("lesson.menu.file", megabytes=limit), limit, take)
        shipped = library.shipped()
        widgets.select(
            t("editor.open.shipped"),
            None,
            {name: lesson.title(t) for name, lesson in shipped.items()},
            lambda name: draft.replace(shipped[name].document),
            "start-from",
            placeholder=t("editor.open.choose"),
        )
        widgets.once_button(t("editor.open.blank"), partial(draft.replace, BLANK), "start-blank")
