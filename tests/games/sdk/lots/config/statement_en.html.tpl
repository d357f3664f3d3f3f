<!-- LEAGUES level1 level2 level3 -->
<p>Bid.</p>
<!-- BEGIN level1 level2 -->
<p>Lots are cheap.</p>
<!-- END -->
<!-- BEGIN level3 -->
<p>Lots are dear.</p>
<!-- END -->
