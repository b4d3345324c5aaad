"""The Share button: a link to copy and a QR code to scan."""

from html import escape

import streamlit as st

from bandit_app import sharing
from bandit_app.text.i18n import Texts
from bandit_app.ui import browser, session
from bandit_app.ui.components import mount
from bandit_app.visit import address


def share_button(t: Texts, key: str = "share") -> None:
    if st.button(t("share.button"), key, icon=":material/qr_code_2:", type="tertiary"):
        st.dialog(t("share.title"), width="large")(_share)(t)


def _share(t: Texts) -> None:
    if not session.fits():
        st.warning(t("share.too_large"))
        return
    page = "" if session.visit().page == session.HOME else session.visit().page
    site = browser.site_address()
    link = sharing.share_link(site, page, address.shared(session.visit()))
    code, details = st.columns([3, 2], vertical_alignment="center")
    if len(link) <= sharing.MAX_QR_CHARACTERS:
        code.html(f'<img class="ba-qr" alt="{escape(t("share.qr"))}" src="{sharing.qr_code(link)}">')
    else:
        code.info(t("share.too_long_for_qr", length=len(link)))
    with details:
        texts = {name: t(f"share.{name}") for name in ("link", "copy", "copied")}
        mount(("copy_link.js",), {"link": link, "texts": texts}, "copy-link")
        if sharing.reaches_others(site):
            st.caption(t("share.same_numbers"))
        else:
            st.warning(t("share.loopback"))
